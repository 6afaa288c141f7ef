"""A small model-written corpus: twelve plans on three subjects, drawn from fixed word lists with a fixed seed."""

import random

import pandas as pd

SUBJECTS = {
    "coast": "sea level storm reef fisheries mangrove island flood erosion harbour tide cyclone",
    "energy": "solar wind grid battery turbine electricity coal tariff hydrogen storage transmission meter",
    "land": "forest soil crop cattle drought irrigation farmers harvest timber pasture seed wildfire",
}
COMMON = "policy finance targets communities monitoring investment training budget"
FRAMES = (
    "The {} and the {} depend on {} and on {}.",
    "Our {} will protect the {} from {} through {}.",
    "Without {}, neither {} nor {} can support the {}.",
    "By 2030 the {} should link {} with {} and {}.",
)


def plan(subject, seed, sentences=30):
    rng = random.Random(seed)
    own, common = SUBJECTS[subject].split(), COMMON.split()
    body = [rng.choice(FRAMES).format(*rng.sample(own, 3), rng.choice(common)) for _ in range(sentences)]
    body += ["Climate change threatens national development.", "Cooperation under Article 6 brings climate finance."]
    body.append(f"The {['quartz', 'granite', 'basalt', 'marble'][seed % 4]} quarry closes beside the {own[0]}.")
    return "\n\n".join(" ".join(body[start : start + 3]) for start in range(0, len(body), 3))


TEXTS = {
    f"{subject}{number}": plan(subject, 4 * kind + number)
    for kind, subject in enumerate(SUBJECTS)
    for number in range(1, 5)
}
METADATA = pd.DataFrame(
    {"file": list(TEXTS), "subject": [name[:-1] for name in TEXTS], "year": [2019 + int(name[-1]) for name in TEXTS]}
)


def write_folder(folder, texts=TEXTS):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder
