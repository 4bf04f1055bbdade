"""The training loop, on DeepSpeed or plain PyTorch."""
