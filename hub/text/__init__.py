"""Functions over plain text (words, secrets, embeddings), which know nothing of pages or hubs."""
