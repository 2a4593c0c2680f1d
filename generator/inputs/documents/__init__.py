"""Pictures inside office documents, each with the word beside it. Start at `open_document`."""
