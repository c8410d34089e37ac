"""Make an ONNX graph multiply by its large matrices in 8 bits, as they are stored.

Each token's vector gets its own scale. ONNX Runtime's dynamic quantisation has one for a whole
batch, which is coarser and makes a result depend on its neighbours.
"""

from collections.abc import Collection, Iterator

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

from heidelneural.model.weights import LEVELS, SCALE

_DOMAIN = "com.microsoft"
_CONSTANTS = {
    "last_axis": np.array([-1]),
    "least": np.array(1e-6, np.float32),
    # Vectors get 7 bits: with 8, a sum of two products can overflow on CPUs without VNNI.
    "step": np.array(1 / 63, np.float32),
    "middle": np.array(64, np.uint8),
}


def multiply_in_integers(model: onnx.ModelProto, quantised: Collection[str]) -> None:
    """Rewrite each product with one of these matrices. The new weights have no data yet."""
    graph = model.graph
    transposed = {
        node.output[0]: node.input[0]
        for node in graph.node
        if node.op_type == "Transpose" and node.input[0] in quantised
    }
    nodes, matrices = list[NodeProto](), set[str]()
    for node in graph.node:
        if node.op_type == "MatMul" and (matrix := transposed.get(node.input[1])):
            nodes += _product(node.input[0], matrix, node.output[0])
            matrices.add(matrix)
        elif node.op_type == "Gemm" and node.input[1] in quantised:
            vectors, matrix, bias = node.input
            nodes += _product(vectors, matrix, product := f"{node.output[0]}.product")
            nodes.append(helper.make_node("Add", [product, bias], node.output))
            matrices.add(matrix)
        else:
            nodes.append(node)
    nodes = [node for node in nodes if transposed.get(node.output[0]) not in matrices]
    tensors = [numpy_helper.from_array(array, name) for name, array in _CONSTANTS.items()]
    for tensor in graph.initializer:
        if tensor.name in matrices:
            rows, columns = tensor.dims
            tensors += [
                _empty(tensor.name + LEVELS, TensorProto.INT8, rows, columns),
                _empty(tensor.name + SCALE, TensorProto.FLOAT, rows, 1),
            ]
        else:
            tensors.append(tensor)
    del graph.node[:], graph.initializer[:]
    graph.node.extend(nodes)
    graph.initializer.extend(tensors)
    model.opset_import.append(helper.make_opsetid(_DOMAIN, 1))


def _empty(name: str, kind: int, *dims: int) -> TensorProto:
    return TensorProto(name=name, data_type=kind, dims=dims, raw_data=b"")


def _product(vectors: str, matrix: str, output: str) -> Iterator[NodeProto]:
    def step(operator: str, inputs: list[str], domain: str = "") -> NodeProto:
        names = [f"{output}.{name[1:]}" if name[0] == "@" else name for name in inputs]
        return helper.make_node(operator, names, [f"{output}.{operator}"], domain=domain)

    yield step("Abs", [vectors])
    yield step("ReduceMax", ["@Abs", "last_axis"])
    yield step("Max", ["@ReduceMax", "least"])
    yield step("Div", [vectors, "@Max"])
    yield step("QuantizeLinear", ["@Div", "step", "middle"])
    yield step("Transpose", [matrix + LEVELS])
    yield step("Squeeze", [matrix + SCALE])
    factors = ["@QuantizeLinear", "@Transpose", "step", "@Squeeze", "middle"]
    yield step("MatMulIntegerToFloat", factors, _DOMAIN)
    yield helper.make_node("Mul", [f"{output}.MatMulIntegerToFloat", f"{output}.Max"], [output])
