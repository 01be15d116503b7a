"""Plays shared scenarios on the two Strands Agents SDKs and reports where they differ."""
