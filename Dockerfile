FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends libcairo2 \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system --uid 10001 --create-home onematch \
    && install -d -o onematch -m 700 /data /models

USER onematch
ENV ONEMATCH_DATA_DIR=/data ONEMATCH_HOST=0.0.0.0 ONEMATCH_MODEL_DIR=/models HF_HOME=/models/hub
VOLUME /data /models
EXPOSE 8000
ENTRYPOINT ["onematch"]
CMD ["serve"]
