"""The model: all state and all rules of play, with no pygame. `assembly` puts it together."""
