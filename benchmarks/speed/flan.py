"""Prints the seconds that google/flan-t5-small takes for each file of prompts, loading left out.

It is run as a script, by an interpreter that has transformers and need not have kgverb.
"""

import sys
import time
from pathlib import Path

from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google/flan-t5-small"
BATCH_SIZE = 32


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()

    def generate(prompts: list[str]) -> None:
        inputs = tokenizer(prompts, return_tensors="pt", padding=True, truncation=True)
        model.generate(**inputs, max_new_tokens=64)

    generate(["Warm up."])
    for name in sys.argv[1:]:
        # Sorted, so that little of a batch is padding.
        prompts = sorted(Path(name).read_text(encoding="utf-8").splitlines(), key=len)
        start = time.perf_counter()
        for at in range(0, len(prompts), BATCH_SIZE):
            generate(prompts[at : at + BATCH_SIZE])
        print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
