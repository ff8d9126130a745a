"""The trained models as they are served: ONNX Runtime, without PyTorch."""
