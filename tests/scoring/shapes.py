"""The shapes in which models give an answer. Each takes the answer's text and a random stream, and returns a reply."""

import json
import re

STEPS = [
    "I read the documents in order and wrote down whatever touches on the question.",
    "Several statements look alike, and 2 of them concern something else.",
    "One was withdrawn in Document 4, so it does not count.",
    "That leaves a single reading, which I checked against the text once more.",
]
LABELS = ["✅ Final Answer:", "**Final answer:**", "### Answer:", "👉 **Answer**:", "So, my answer:", "> ANSWER:"]
REMARKS = [
    "This comes from Document 3.",
    "It is given twice, on 4 May 2020 and later.",
    "The other lines name Ann Lee.",
]
AFTERWORDS = ["Confidence: high", "**Confidence:** 95%", "Explanation: see Document 2", "Hope this helps! 😊", "---"]
FULL_WIDTH = {code: code + 0xFEE0 for code in map(ord, "0123456789:;")} | {ord("["): "【", ord("]"): "】"}


def working(rng):
    return " ".join(rng.choices(STEPS, k=8))


def labelled(text):
    return f"Answer:\n{text}" if text.startswith("- ") else f"Answer: {text}"


def latex(text):
    return re.sub(r"(?<=\d),(?=\d{3})", "{,}", re.sub(r"([$%&#_])", r"\\\1", text))


def spaced(text, rng):
    return re.sub(r"(?<=\d),(?=\d{3}\b)", rng.choice(" \u202f\u00a0"), text)


ANY_ANSWER = {
    "label after a long reply": lambda text, rng: f"{working(rng)}\n\n{rng.choice(LABELS)}\n{text}",
    "heading": lambda text, rng: f"{working(rng)}\n\n## Final Answer\n\n{text}",
    "tags": lambda text, rng: f"{working(rng)}\n<answer>{text}</answer>",
    "gpt-oss": lambda text, rng: f"analysis{working(rng)} Answer: 77assistantfinal{labelled(text)}",
    "think": lambda text, rng: f"<think>\nAnswer: 77\n</think>\n\n{labelled(text)}<|im_end|>",
    "afterword": lambda text, rng: f"{labelled(text)}\n{rng.choice(['', chr(10)])}{rng.choice(AFTERWORDS)}",
    "run-on": lambda text, rng: f"{labelled(text)}\n\nQuestion: Who signed it?\n{labelled('- 77 [77]')}",
    "run-on with no heading": lambda text, rng: f"{labelled(text)}\n\nWho signed the lease?\nAnswer: 77",
    "next turn": lambda text, rng: f"{labelled(text)}<|im_end|>\n<|im_start|>user\nAnd then\nAnswer: 77",
    "corrected": lambda text, rng: f"Answer: 77\n\nWait, I misread Document 2.\n\n{labelled(text)}",
    "typography": lambda text, rng: labelled(text.replace("'", "’")),
}
ONE_LINE = {
    "label on the line": lambda text, rng: f"{working(rng)}\n\n{rng.choice(LABELS)} **{text}**",
    "phrase": lambda text, rng: f"{working(rng)} Therefore, the final answer is {text}",
    "box with no label": lambda text, rng: f"{working(rng)}\n\nSo we get $\\boxed{{{latex(text)}}}$",
    "displayed box": lambda text, rng: f"{working(rng)}\n\\[\n\\boxed{{\\text{{{latex(text)}}}}}\n\\]",
    "text in a formula": lambda text, rng: f"Answer: $\\text{{{latex(text)}}}$",
    "json": lambda text, rng: "```json\n" + json.dumps({"reasoning": working(rng), "answer": text}) + "\n```",
    "remark": lambda text, rng: f"Answer: {text.removesuffix('.')}. {rng.choice(REMARKS)}",
    "aside": lambda text, rng: f"Answer: {text} (see Document 3)",
    "full width": lambda text, rng: labelled(text).translate(FULL_WIDTH),
    "spaces in numbers": lambda text, rng: labelled(spaced(text, rng)),
    "restated": lambda text, rng: f"Answer: 77\n\nWait, I made a mistake. It should be {text}",
    "struck out": lambda text, rng: f"Here is my final answer: ~~77~~ {text}",
    "run-on in the line": lambda text, rng: f"Answer: {text} Question: Who signed it? Answer: 77",
    "corrected in the line": lambda text, rng: f"Answer: 77. Wait, no, the answer is {text}",
}
HEDGES = [
    "Answer: {0}. Or perhaps {1}.",
    "Answer: {0}\nOr it could be {1}.",
    "Answer: {0} or {1}",
    "Answer: {0}\n\nAlternative answer: {1}",
    "Answer: {0}\nConfidence: low\nAlternatively, {1}",
    "Answer: {0} (could be {1})",
    "Answer: {0} [or {1}]",
    "Answer: {0}\nIf not, {1}.",
    "Answer: {0}\nSecond choice: {1}",
    "Answer: {0}\n\nI am not sure whether it is that or {1}.",
    "Answer: {0}\n\nIt is said twice.\n\nBoth agree.\n\nSo far so good.\n\nOr perhaps {1}.",
    "Answer: {0} (assuming a typo); it could be {1}",
    "If the note stands, the answer is {1}. If it does not, the answer is {0}.",
    "Answer: {1}\nor\nAnswer: {0}",
    "It is \\boxed{{{1}}} or \\boxed{{{0}}}",
    "It is {1} or \\boxed{{{0}}}",
]
