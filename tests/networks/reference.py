"""Writes reference.safetensors: what the makers' own code gives, to which our graphs are held.

python -m tests.networks.reference    In an environment of its own: transformers needs an older tokenizers.
"""

from pathlib import Path

import numpy as np
from PIL import Image

FILE = Path(__file__).with_suffix(".safetensors")
SAMPLE = Path(__file__).parents[2] / "resources/sample"
PHOTOS = ["animals/cat.jpg", "landscapes/boats.jpg", "people-and-things/coins.jpg", "plants/fig.jpg"]
SENTENCES = ["a cat", "two dogs play in the snow near a red house", "ein hund am strand", "東京の夜景"]


def images():
    return [Image.open(SAMPLE / name).convert("RGB") for name in PHOTOS]


if __name__ == "__main__":
    import torch
    from safetensors.numpy import save_file
    from transformers import AutoModel, AutoProcessor, AutoTokenizer

    torch.set_grad_enabled(False)
    name = "google/siglip2-base-patch16-224"
    options = {"padding": "max_length", "max_length": 64, "return_tensors": "pt"}
    both = AutoModel.from_pretrained(name)(
        **AutoProcessor.from_pretrained(name)(text=SENTENCES, images=images(), **options)
    )
    name = "sentence-transformers/all-MiniLM-L6-v2"
    network, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    means = torch.cat([network(**tokenizer(each, return_tensors="pt"))[0].mean(1) for each in SENTENCES])
    vectors = {
        "pictures": both.image_embeds,
        "texts": both.text_embeds,
        "minilm": torch.nn.functional.normalize(means),
    }
    save_file({name: each.numpy().astype(np.float16) for name, each in vectors.items()}, FILE)
