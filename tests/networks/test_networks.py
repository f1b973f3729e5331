"""Every 8-bit network against its original."""

import numpy as np
import onnx
import pytest
from safetensors.numpy import load_file

from photobrowser import locations
from photobrowser.learning.arrays import unit
from photobrowser.networks import device, kcca_model, resnet, siglip
from photobrowser.networks.minilm import MiniLM
from tests.extras import needs_torch
from tests.networks import reference

pytestmark = pytest.mark.usefixtures("networks")
ORIGINAL = load_file(reference.FILE)


def min_cosine(a, b):
    return (unit(np.float32(a)) * unit(np.float32(b))).sum(axis=1).min()


@needs_torch
def test_resnet():
    import torch

    from photobrowser.networks.resnet import in_torch

    pixels = np.stack([resnet.pixels_of(each) for each in reference.images()])
    ours = np.array([*map(resnet.encode, pixels)])
    with torch.inference_mode():
        original = in_torch.load("cpu", clipped=False)(torch.tensor(pixels)).numpy()
    project = kcca_model.current().space.project_pictures
    assert min_cosine(ours, original) > 0.93
    assert min_cosine(project(ours), project(original)) > 0.95
    assert min_cosine(ours, device.encode(resnet.NAME, pixels, "cpu")) > 0.96


def test_siglip_pictures():
    pixels = np.stack([siglip.pixels_of(each) for each in reference.images()])
    assert min_cosine([*map(siglip.encode, pixels)], ORIGINAL["pictures"]) > 0.975


@needs_torch
def test_siglip_pictures_in_torch():
    pixels = np.stack([siglip.pixels_of(each) for each in reference.images()])
    assert min_cosine(device.encode(siglip.NAME, pixels, "cpu"), ORIGINAL["pictures"]) > 0.9999


def test_siglip_texts():
    assert min_cosine(siglip.SiglipText().encode(reference.SENTENCES), ORIGINAL["texts"]) > 0.98


def test_minilm():
    assert min_cosine(MiniLM().encode(reference.SENTENCES), ORIGINAL["minilm"]) > 0.9999


@pytest.mark.parametrize("file", [resnet.NETWORK, siglip.PICTURE_TOWER], ids=["resnet", "siglip"])
def test_no_sum_can_saturate_on_a_cpu_without_vnni(file):
    """There, two neighbouring products of a byte and a weight are added in 16 bits."""
    constants = map(onnx.numpy_helper.to_array, onnx.load(file.path).graph.initializer)
    weights = [each.astype(int) for each in constants if each.dtype == np.int8 and each.ndim > 1]
    assert len(weights) > 50
    for each in weights:
        rows = each.T if each.ndim == 2 else each.transpose(0, 2, 3, 1).reshape(len(each), -1)
        assert 255 * np.abs(rows[:, 1:] + rows[:, :-1]).max() < 2**15


def test_the_shipped_model_is_small_and_holds_no_caption():
    assert locations.shipped("models/kcca.safetensors").stat().st_size < 20_000_000
    assert max(len(term.split()) for term in kcca_model.current().space.bag.words) == 2
