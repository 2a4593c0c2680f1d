"""Settings, job records, and the Celery worker that builds decks."""
