"""What the readers of every format share: a source's files, and the entries made of them."""
