"""Users' files in, the model out."""
