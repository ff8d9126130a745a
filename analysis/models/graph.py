"""Writes a BERT or DeBERTa encoder as an ONNX graph for one sequence.

An exported graph needs PyTorch and carries what we never use: padding masks, 512 relative positions
projected again on every call, and a whole last layer when only its first token is read.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from analysis.models.catalog import MAX_DISTANCE, Array

_MICROSOFT_OPERATORS = {"MatMulIntegerToFloat", "Gelu", "FusedMatMul"}
# Seven bits, because x86 processors without VNNI overflow when they add two 8-bit products.
_WEIGHT_RANGE = 63


class EncoderGraph:
    """Input `embedded` is the sum of a sequence's embeddings. DeBERTa also takes its distances."""

    def __init__(self, config: dict[str, Any], weights: dict[str, Array], pooled: bool) -> None:
        self.weights = weights
        self.pooled = pooled
        self.relative = config["model_type"] == "deberta-v2"
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.layers: int = config["num_hidden_layers"]
        self.epsilon: float = config["layer_norm_eps"]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        norm = self._parameters("embeddings.LayerNorm")
        states = self._op("LayerNormalization", "embedded", *norm, epsilon=self.epsilon)
        for number in range(self.layers):
            first_only = self.pooled and number == self.layers - 1
            states = self._layer(states, f"encoder.layer.{number}", first_only)
        if self.pooled:
            dense, bias = self._parameters("pooler.dense")
            states = self._op("Gelu", self._op("Gemm", states, dense, bias, transB=1))
        self.nodes.append(helper.make_node("Identity", [states], ["states"]))

        describe = helper.make_tensor_value_info
        inputs = [describe("embedded", TensorProto.FLOAT, ["tokens", self.width])]
        if self.relative:
            inputs.append(describe("distances", TensorProto.INT64, [self.heads, "tokens", "tokens"]))
            inputs += [describe(edge, TensorProto.INT64, [1]) for edge in ("nearest", "farthest")]
        output = describe("states", TensorProto.FLOAT, ["rows", self.width])
        graph = helper.make_graph(self.nodes, "encoder", inputs, [output], self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8)

    def _layer(self, states: str, layer: str, first_only: bool) -> str:
        suffix = "_proj" if self.relative else ""
        names = [f"{layer}.attention.self.{part}{suffix}" for part in ("query", "key", "value")]
        size = self.width // self.heads
        projected = self._op("Reshape", self._linear(states, *names), np.array([-1, 3, self.heads, size]))
        projected = self._op("Transpose", projected, perm=[1, 2, 0, 3])
        query, key, value = (self._op("Gather", projected, np.array(part)) for part in range(3))
        distances = "distances"
        if first_only:
            states, query, distances = self._first(states, 0), self._first(query, 1), self._first(distances, 1)

        scale = (size * (3 if self.relative else 1)) ** -0.5
        scores = self._op("FusedMatMul", query, key, transB=1, alpha=scale)
        if self.relative:
            to_places = self._op("FusedMatMul", query, self._places(names[1]), transB=1, alpha=scale)
            from_places = self._op("FusedMatMul", self._places(names[0]), key, transB=1, alpha=scale)
            scores = self._op("Add", scores, self._op("GatherElements", to_places, distances, axis=2))
            scores = self._op("Add", scores, self._op("GatherElements", from_places, distances, axis=1))
        mixed = self._op("MatMul", self._op("Softmax", scores), value)
        mixed = self._op("Reshape", self._op("Transpose", mixed, perm=[1, 0, 2]), np.array([-1, self.width]))

        states = self._residual(mixed, states, f"{layer}.attention.output")
        inner = self._op("Gelu", self._linear(states, f"{layer}.intermediate.dense"))
        return self._residual(inner, states, f"{layer}.output")

    def _places(self, projection: str) -> str:
        """The relative positions, projected now, and cut to the sequence's length when it runs."""
        table = self.weights["encoder.rel_embeddings.weight"]
        table = table[len(table) // 2 - MAX_DISTANCE : len(table) // 2 + MAX_DISTANCE]
        gain, shift = self._parameters("encoder.LayerNorm")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + self.epsilon)
        weight, bias = self._parameters(projection)
        by_head = ((table * gain + shift) @ weight.T + bias).reshape(len(table), self.heads, -1).swapaxes(0, 1)
        return self._op("Slice", by_head, "nearest", "farthest", np.array([1]))

    def _residual(self, inputs: str, skipped: str, block: str) -> str:
        dense = self._linear(inputs, f"{block}.dense")
        norm = self._parameters(f"{block}.LayerNorm")
        return self._op("LayerNormalization", self._op("Add", dense, skipped), *norm, epsilon=self.epsilon)

    def _linear(self, inputs: str, *names: str) -> str:
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names]).T
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        # Each token gets its own scale. With one for the sequence, DeBERTa's few huge activations
        # flatten all the others.
        steps = np.maximum(np.abs(weight).max(0), 1e-8) / _WEIGHT_RANGE
        largest = self._op("ReduceMax", self._op("Abs", inputs), axes=[1])
        scale = self._op("Add", largest, np.array(1e-8, np.float32))
        step, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        rounded = self._op("QuantizeLinear", self._op("Div", inputs, scale), step, zero)
        integers = np.rint(weight / steps).astype(np.int8)
        product = self._op("MatMulIntegerToFloat", rounded, integers, step, steps, zero)
        return self._op("Add", self._op("Mul", product, scale), bias)

    def _first(self, inputs: str, axis: int) -> str:
        return self._op("Slice", inputs, np.array([0]), np.array([1]), np.array([axis]))

    def _parameters(self, name: str) -> tuple[Array, Array]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _op(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = []
        for each in inputs:
            if not isinstance(each, str):
                self.constants.append(numpy_helper.from_array(each, f"constant{len(self.constants)}"))
            names.append(each if isinstance(each, str) else self.constants[-1].name)
        output = f"{operator}{len(self.nodes)}"
        domain = "com.microsoft" if operator in _MICROSOFT_OPERATORS else None
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output
