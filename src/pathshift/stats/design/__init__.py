"""From a sample sheet and a contrast to the model that both methods test."""
