"""Derive the tables of word weights by which `text/emptiness.py` tells empty talk from instructions.

Usage: uv run --with scikit-learn --with 'tokenizers<1' --with safetensors --with huggingface-hub \\
           python tools/derive_word_weights.py TREE

Each folder of TREE is one repository, and only the tuning half is read (see benchmarks/score/robustness.py).
A logistic regression sets their sentences against those in `empty_talk/`. It sees each word as itself, as its
spread over the skills, and as its vector in two small models, so a word gets a weight from those of like meaning.
The regression is linear in the words, so it comes down to one number for each, and a scan needs no model.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from tokenizers import Tokenizer

from skillgauge.packaged import packaged_path
from skillgauge.rules.signals.statements import statements
from skillgauge.sources.discovery import discover
from skillgauge.sources.reader import read_skill
from skillgauge.text.emptiness import DOUBT, OTHER, cjk_units
from skillgauge.text.words import sentences, words

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SKILLS_PER_REPOSITORY, SENTENCES_PER_SKILL = 200, 80
TABLE_SIZES = {"latin": 9000, "cjk": 5000}
HEAVIEST = 50
RARE_RANK = 10_000
# What stands for a content word in English, Chinese, Korean and Japanese, and how many sentences to make of each.
CONTENT_WORDS = {
    r"\b[a-z]{5,}\b": 7000,
    "[一-鿿]{2}": 1500,
    r"\b[가-힣]{2}": 1000,
    "[一-鿿]{2}(?=[ぁ-ん]|$)": 600,
}
# How far the regression may lean on a word's identity and on its spread, beside its vectors.
IDENTITY, SPREAD, STRENGTH = 0.7, 0.5, 30


def real_skills(tree: Path) -> list[list[str]]:
    """The sentences of each skill, those of its description first."""
    found = []
    for folder in sorted(folder for folder in tree.iterdir() if folder.is_dir())[::2]:
        locations = discover([folder]).locations
        for location in random.Random(0).sample(locations, min(SKILLS_PER_REPOSITORY, len(locations))):
            skill = read_skill(location)
            body = [s.text for s in statements(skill) if s.block.kind in ("paragraph", "item")]
            random.Random(0).shuffle(body)
            found.append([*(span.of(skill.listing) for span in sentences(skill.listing)), *body])
    return found


def written(name: str) -> list[str]:
    lines = (Path(__file__).parent / "empty_talk" / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def units_of(text: str) -> Counter[str]:
    """Each unit's share of a text, as `emptiness` counts it."""
    shares = Counter(words(text))
    for unit in cjk_units(text):
        shares[unit] += 0.25
    size = shares.total() + DOUBT
    return Counter({unit: share / size for unit, share in shares.items()})


def tokenizer_of(model: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.no_padding()
    return tokenizer


def vectors(model: str, units: list[str]) -> np.ndarray:
    """The mean of each unit's token vectors, which is shorter for a unit that the model knows only in pieces."""
    with safe_open(hf_hub_download(model, "model.safetensors"), "np") as file:
        table = file.get_tensor("embeddings.word_embeddings.weight")
    table = table - table.mean(axis=0)
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    tokenizer = tokenizer_of(model)
    found = np.zeros((len(units), table.shape[1]), np.float32)
    for row, unit in enumerate(units):
        whole = None if unit.isascii() else tokenizer.token_to_id(unit)
        if model == MULTILINGUAL_MODEL or unit.isascii():
            ids = [whole] if whole else tokenizer.encode(unit, add_special_tokens=False).ids
            # Only one model reads CJK, so it counts double there.
            found[row] = table[ids].mean(axis=0) * (1 if unit.isascii() else 2)
    return found


def familiar_units() -> dict[str, int]:
    """The words that the models know whole, each with its rank. A vocabulary is roughly in order of frequency."""
    english = tokenizer_of(ENGLISH_MODEL).get_vocab()
    ranks = {word: rank for word, rank in english.items() if word.isascii() and word.isalpha()}
    for token, rank in sorted(tokenizer_of(MULTILINGUAL_MODEL).get_vocab().items(), key=lambda pair: pair[1]):
        if (unit := token.lstrip("▁")) in cjk_units(unit):
            ranks.setdefault(unit, rank // 5)
    return ranks


def spread(units: list[str], skills: list[list[str]], ranks: dict[str, int]) -> np.ndarray:
    """A word that names a subject is rare in plain English, and comes back within the skills that have it."""
    present, again = Counter(), Counter()
    for skill in skills:
        counts = Counter(unit for sentence in skill for unit in units_of(sentence))
        present.update(counts.keys())
        again.update(unit for unit, count in counts.items() if count > 2)
    rows = [
        (np.log1p(present[unit]) / 4, 4 * again[unit] / (present[unit] + 3), unit not in ranks, 1)
        for unit in units
    ]
    is_latin = np.array([[unit.isascii()] for unit in units])
    return np.hstack([rows * is_latin, rows * ~is_latin]) * SPREAD


def fit(shares: sparse.csr_matrix, is_empty: np.ndarray, features: np.ndarray) -> np.ndarray:
    """The weight of each unit."""
    rows = sparse.hstack([shares * IDENTITY, shares @ features]).tocsr()
    model = LogisticRegression(C=STRENGTH, class_weight={True: 10}, max_iter=300).fit(rows, is_empty)
    own, shared = np.split(model.coef_[0], [shares.shape[1]])
    return own * IDENTITY + features @ shared


def shares_of(texts: list[str], units: list[str]) -> sparse.csr_matrix:
    column = {unit: index for index, unit in enumerate(units)}
    cells = [
        (share, row, column[unit]) for row, text in enumerate(texts) for unit, share in units_of(text).items()
    ]
    values, rows, columns = zip(*cells, strict=True)
    return sparse.csr_matrix((values, (rows, columns)), (len(texts), len(units)))


def on_other_subjects(real: list[str], ranks: dict[str, int]) -> list[str]:
    """Real sentences with words from all walks of life put in, or else any word that skills lack would look empty."""
    chance = random.Random(0)
    made = []
    for content_word, count in CONTENT_WORDS.items():
        pattern = re.compile(content_word)
        pool = sorted(filter(pattern.fullmatch, ranks))

        def swap(word: re.Match[str], pool: list[str] = pool) -> str:
            return chance.choice(pool) if chance.random() < 0.6 else word[0]

        sources = [text for text in real if len(pattern.findall(text)) >= 2]
        made += (pattern.sub(swap, text) for text in chance.choices(sources, k=count))
    return made


def standardised(weights: dict[str, float], real: list[str]) -> dict[str, float]:
    """Shifted and scaled so that real sentences average 0, and one in a hundred is above 8."""
    texts = [
        shares
        for shares in map(units_of, real)
        if sum(shares[unit] for unit in shares if unit in weights) > 0.5
    ]
    sums = np.array([sum(weights.get(unit, 0) * share for unit, share in shares.items()) for shares in texts])
    sizes = np.array([sum(share for unit, share in shares.items() if unit in weights) for shares in texts])
    usual = sums.sum() / sizes.sum()
    scale = 8 / np.percentile(sums - usual * sizes, 99)
    return {unit: (weight - usual) * scale for unit, weight in weights.items()}


def write_table(script: str, weights: dict[str, float], use: Counter[str], ranks: dict[str, int]) -> None:
    """Keeps the units that matter most: those that are common, and far from what a rare word weighs."""
    other = float(np.percentile([weight for unit, weight in weights.items() if use[unit] in (1, 2)], 35))
    known = [unit for unit in weights if unit in ranks or use[unit] > 20 or not unit.isascii() or "'" in unit]

    def worth(unit: str) -> float:
        gap = weights[unit] - other
        return abs(gap) * use[unit] ** 0.5 + max(gap, 0) ** 2 * (2000 / ranks.get(unit, RARE_RANK)) ** 0.5 / 5

    lines = defaultdict(list, {round(other): [OTHER]})
    for unit in sorted(sorted(known, key=worth, reverse=True)[: TABLE_SIZES[script]]):
        lines[round(np.clip(weights[unit], -HEAVIEST, HEAVIEST))].append(unit)
    text = "".join(f"{weight} {' '.join(lines[weight])}\n" for weight in sorted(lines, reverse=True))
    Path(packaged_path(f"text/lexicons/weights-{script}.txt")).write_text(text, "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    skills = real_skills(parser.parse_args().tree)
    empty = written("filler.txt") + written("vague.txt")
    real = [text for skill in skills for text in skill[:SENTENCES_PER_SKILL] if units_of(text).total() > 0.6]
    real = [*dict.fromkeys(real), *written("plain.txt")]
    ranks = familiar_units()
    use = Counter(unit for text in (*real, *empty) for unit in units_of(text))
    texts = [*empty, *real, *on_other_subjects(real, ranks)]
    units = sorted({*ranks, *(unit for text in texts for unit in units_of(text))})
    features = np.hstack(
        [vectors(ENGLISH_MODEL, units), vectors(MULTILINGUAL_MODEL, units), spread(units, skills, ranks)]
    )
    is_empty = np.arange(len(texts)) < len(empty)
    weights = dict(zip(units, fit(shares_of(texts, units), is_empty, features), strict=True))
    # A word of the empty sentences belongs in the table even where the models know it only in pieces.
    ranks = {unit: RARE_RANK for text in empty for unit in units_of(text)} | ranks
    for script, belongs in (("latin", str.isascii), ("cjk", cjk_units)):
        own = {unit: weight for unit, weight in weights.items() if belongs(unit)}
        write_table(script, standardised(own, real), use, ranks)
    print(f"{len(empty)} empty sentences against {len(real):,} from {len(skills):,} skills")


if __name__ == "__main__":
    main()
