"""The pathway tests."""
