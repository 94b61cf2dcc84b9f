"""Makes the weights of `NeuralBot` and `ExpertBot`. Run `python -m pyhearts.training --help`."""
