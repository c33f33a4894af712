"""Trains the networks of a Tonemark manifest. docs/trainer.md describes the protocol."""
