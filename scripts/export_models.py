"""Export the photo networks as ONNX graphs without their weights.

    pip install torch transformers onnx
    python scripts/export_models.py

Each weight is left as external data, named as in its publisher's `model.safetensors`.
"""

import io
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import onnx
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from transformers import Dinov2Model, Sam2Model

from generator.inputs.photos.download import DINO, FILE, SAM, Published
from generator.inputs.photos.networks import GRAPHS, QUICK_SAM_PX, SAM_PX, SCALES, STEPS

OPSET, IR_VERSION = 17, 8  # ONNX Runtime reads these from 1.13 on.
DINO_LAYERS = (6, 9, 11, 12)
DINO_GRID, DINO_WIDTH = 37, 384
# SAM's deepest blocks tell what belongs together, which a box and a hint have said already.
QUICK_SAM_SKIPS = 6, 8, 10, 11


def describe(dino: Any, picture: Any) -> Any:
    """The picture's own token and then its patches', from several depths side by side."""
    embeddings = dino.embeddings
    patches = embeddings.patch_embeddings.projection(picture)
    own, places = embeddings.position_embeddings[:, :1], embeddings.position_embeddings[0, 1:]
    # Resizing the learned places is far quicker as two products than as 384 pictures.
    eye = torch.eye(DINO_GRID)[None, None]
    down, across = (
        torch.nn.functional.interpolate(eye, (count, DINO_GRID), mode="bicubic")[0, 0]
        for count in patches.shape[2:]
    )
    places = (down @ places.reshape(DINO_GRID, -1)).reshape(-1, DINO_GRID, DINO_WIDTH)
    places = (across @ places).reshape(1, -1, DINO_WIDTH)
    tokens = torch.cat([embeddings.cls_token + own, patches.flatten(2).transpose(1, 2) + places], 1)
    kept = []
    for depth, layer in enumerate(dino.encoder.layer, 1):
        tokens = layer(tokens)
        if depth in DINO_LAYERS:
            kept.append(dino.layernorm(tokens))
    return torch.cat(kept, dim=-1)[0]


def encode(sam: Any, picture: Any, skips: Collection[int] = ()) -> Any:
    backbone, side = sam.vision_encoder.backbone, int(picture.shape[-1]) // 4
    backbone.blocks[4].window_size = side // 8  # so that four windows tile it, with no padding
    # As the backbone does it, but without `tile`, which exports as a branch.
    repeats = side // int(backbone.pos_embed_window.shape[-1])
    places = torch.nn.functional.interpolate(backbone.pos_embed, (side, side), mode="bicubic")
    places = places + backbone.pos_embed_window.repeat(1, 1, repeats, repeats)
    tokens, stages = backbone.patch_embed(picture) + places.permute(0, 2, 3, 1), []
    for depth, block in enumerate(backbone.blocks):
        if depth in skips:
            continue
        tokens = block(tokens)
        if depth in backbone.stage_ends:
            stages.append(tokens)
    neck, decoder = sam.vision_encoder.neck, sam.mask_decoder
    coarse = neck.convs[1](stages[2].permute(0, 3, 1, 2))
    if stages[3:]:
        deepest = neck.convs[0](stages[3].permute(0, 3, 1, 2))
        coarse = coarse + torch.nn.functional.interpolate(deepest, scale_factor=2.0)
    else:
        coarse = coarse + neck.convs[0].bias.reshape(1, -1, 1, 1)
    coarse = coarse + sam.no_memory_embedding.reshape(1, -1, 1, 1)
    fine = _as_one(neck.convs[3], decoder.conv_s0, stages[0])
    return fine, _as_one(neck.convs[2], decoder.conv_s1, stages[1]), coarse


def _as_one(first: Any, second: Any, tokens: Any) -> Any:
    """Two 1 × 1 convolutions as one product, which spares the wide picture between them."""
    outer = second.weight.flatten(1)
    weight, bias = outer @ first.weight.flatten(1), outer @ first.bias + second.bias
    return (tokens @ weight.T + bias).permute(0, 3, 1, 2)


def decode(
    sam: Any, fine: Any, middle: Any, coarse: Any, points: Any, labels: Any, hint: Any, hinted: Any
) -> Any:
    """All four masks with their scores. Labels: -1 padding, 0 drop, 1 keep, 2 and 3 a box."""
    prompts, decoder = sam.prompt_encoder, sam.mask_decoder
    labels = labels[:, None]
    sparse = torch.where(
        labels < 0,
        prompts.not_a_point_embed.weight,
        _placed(prompts.shared_embedding, points) + prompts.point_embed(labels[:, 0].clamp(min=0)),
    )
    unhinted = prompts.no_mask_embed.weight.reshape(1, -1, 1, 1)
    dense = hinted * prompts.mask_embed(hint) + (1 - hinted) * unhinted
    side = coarse.shape[-1]
    steps = (torch.arange(side) + 0.5) / side
    grid = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), dim=-1)
    outputs = decoder.obj_score_token, decoder.iou_token, decoder.mask_tokens
    tokens, picture = decoder.transformer(
        point_embeddings=torch.cat([*(output.weight for output in outputs), sparse])[None, None],
        image_embeddings=coarse + dense,
        image_positional_embeddings=_placed(sam.shared_image_embedding, grid).permute(2, 0, 1)[
            None
        ],
        attention_similarity=None,
    )
    picture = picture.transpose(2, 3).reshape(1, -1, side, side)
    picture = decoder.activation(
        decoder.upscale_layer_norm(decoder.upscale_conv1(picture) + middle)
    )
    picture = decoder.activation(decoder.upscale_conv2(picture) + fine)
    mixes = [mlp(tokens[0, :, 2 + k]) for k, mlp in enumerate(decoder.output_hypernetworks_mlps)]
    masks = (torch.cat(mixes) @ picture.flatten(2)[0]).reshape(4, 4 * side, 4 * side)
    return masks, decoder.iou_prediction_head(tokens[0, :, 1])[0]


def _placed(embedding: Any, fractions: Any) -> Any:
    angles = 2 * torch.pi * ((2 * fractions - 1) @ embedding.positional_embedding)
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


def export(
    name: str,
    source: Published,
    network: Any,
    step: Callable[..., Any],
    inputs: dict[str, Any],
    outputs: list[str],
    free_axes: dict[str, list[int]],
) -> None:
    wrapper = torch.nn.Module()
    wrapper.network = network
    wrapper.forward = lambda *values: step(network, *values)
    written = io.BytesIO()
    torch.onnx.export(
        wrapper.eval(),
        tuple(inputs.values()),
        written,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=free_axes,
        opset_version=OPSET,
        do_constant_folding=False,  # It would mix the weights into constants.
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    model.ir_version = IR_VERSION
    _take_weights_out(model, source)
    if name != "sam_decoder":  # It is quick as it is.
        _multiply_in_bytes(model)
        _add_biases_in_passing(model.graph)
    _shorten_names(model.graph)
    (GRAPHS / f"{name}.onnx").write_bytes(model.SerializeToString())
    (GRAPHS / f"{name}.txt").write_text("".join(f"{w.name}\n" for w in model.graph.initializer))


def _take_weights_out(model: Any, source: Published) -> None:
    # Transformers renames weights as it loads them, so they are known by their values.
    published = load_file(hf_hub_download(source.repository, FILE, revision=source.revision))
    names = {values.tobytes(): name for name, values in sorted(published.items())}
    renamed = {weight.name: names[weight.raw_data] for weight in model.graph.initializer}
    for node in model.graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
    for weight in model.graph.initializer:
        weight.name = renamed[weight.name]
        weight.ClearField("raw_data")
        weight.data_location = onnx.TensorProto.EXTERNAL
        weight.external_data.add(key="location", value=FILE)


def _multiply_in_bytes(model: Any) -> None:
    """Linear layers take their matrices as whole numbers, with a scale for each column."""
    graph = model.graph
    weights = {weight.name: weight for weight in graph.initializer}
    turns = {
        node.output[0]: node
        for node in graph.node
        if node.op_type == "Transpose" and node.input[0] in weights
    }
    for node in list(graph.node):
        if node.op_type == "MatMul" and (turn := turns.get(node.input[1])):
            matrix, scales = weights[turn.input[0]], graph.initializer.add()
            scales.CopyFrom(matrix)
            scales.name += SCALES
            del scales.dims[1]
            matrix.name += STEPS
            matrix.data_type = onnx.TensorProto.INT8
            matrix.dims.reverse()
            node.op_type, node.domain = "DynamicQuantizeMatMul", "com.microsoft"
            node.input[1:] = [matrix.name, scales.name]
            graph.node.remove(turn)
    model.opset_import.add(domain="com.microsoft", version=1)


def _add_biases_in_passing(graph: Any) -> None:
    """A product can add its bias itself, which saves a pass over its result."""
    biases = {weight.name for weight in graph.initializer if len(weight.dims) == 1}
    products = {n.output[0]: n for n in graph.node if n.op_type == "DynamicQuantizeMatMul"}
    for node in [node for node in graph.node if node.op_type == "Add"]:
        bias, result = sorted(node.input, key=lambda name: name not in biases)
        if bias in biases and (product := products.get(result)):
            product.input.extend(["", bias])
            product.output[0] = node.output[0]
            graph.node.remove(node)


def _shorten_names(graph: Any) -> None:
    public = {value.name for value in (*graph.input, *graph.output, *graph.initializer)} | {""}
    short: dict[str, str] = {}
    for node in graph.node:
        node.ClearField("name")
        for names in (node.input, node.output):
            names[:] = [n if n in public else short.setdefault(n, str(len(short))) for n in names]


def main() -> None:
    torch.set_grad_enabled(False)
    dino, sam = (
        kind.from_pretrained(
            source.repository, revision=source.revision, attn_implementation="eager"
        )
        for kind, source in ((Dinov2Model, DINO), (Sam2Model, SAM))
    )
    picture = {"picture": torch.zeros(1, 3, 280, 392)}
    export("dino", DINO, dino, describe, picture, ["tokens"], {"picture": [2, 3]})
    square = torch.zeros(1, 3, SAM_PX, SAM_PX)
    levels = dict(zip(("fine", "middle", "coarse"), encode(sam, square), strict=True))
    export("sam_encoder", SAM, sam, encode, {"picture": square}, list(levels), {})
    small = {"picture": torch.zeros(1, 3, QUICK_SAM_PX, QUICK_SAM_PX)}
    quickly = partial(encode, skips=QUICK_SAM_SKIPS)
    export("sam_quick_encoder", SAM, sam, quickly, small, list(levels), {})
    prompt = {
        "points": torch.rand(3, 2),
        "labels": torch.tensor([2, 3, -1]),
        "hint": torch.zeros(1, 1, SAM_PX // 4, SAM_PX // 4),
        "hinted": torch.ones(1),
    }
    free_axes = {"points": [0], "labels": [0]} | {name: [2, 3] for name in (*levels, "hint")}
    export("sam_decoder", SAM, sam, decode, levels | prompt, ["masks", "scores"], free_axes)


if __name__ == "__main__":
    main()
