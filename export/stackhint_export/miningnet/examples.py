"""Self-supervised examples: a title or an error, its top answers among other threads', the best one as target."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from stackhint.core.text import terms
from stackhint.core.threads import Thread
from stackhint.hintminer.miningnet import OPENING_PASSAGES
from stackhint.hintminer.reading import ANSWERS_PER_THREAD, AnswerReading, PassageReading, first_statement, read_answer
from stackhint.posts.plain import searchable_text
from stackhint.posts.sentences import parse_post
from stackhint_export.data import Kind, Split, held_out_questions, read_threads, split_of

_PARAGRAPHS_BY_DISTANCE = (2, 1, 1, 1)
_ERROR_LINE = re.compile(r"(?m)\b(?:\w*(?:Error|Exception)|error|fatal)\b[^\n:]{0,12}: [^\n]{15,200}$")


@dataclass(frozen=True, eq=False)
class Example:
    thread: Thread
    question: str  # the error that it quotes, else its title
    answers: list[AnswerReading]  # best first; the network cannot see their order
    passage: PassageReading  # the best answer's first with a full paragraph, else its first
    target: list[int]  # the decoder's slots of that paragraph, else all of them


@dataclass(frozen=True)
class Triple:
    """A question and its context. The first group starts with the best answer."""

    example: Example
    groups: list[list[AnswerReading]]


def quoted_error(thread: Thread) -> str:
    return found[0] if (found := _ERROR_LINE.search(searchable_text(thread.body))) else ""


def make_example(thread: Thread) -> Example | None:
    # Threads without votes keep their page order, which is by votes too.
    readings = [
        read_answer(a, parse_post(a.body), most=OPENING_PASSAGES) for a in thread.best_answers(ANSWERS_PER_THREAD)
    ]
    best = readings[0]
    if not any(reading.spans for reading in best.passages):
        return None
    passage = max(best.passages, key=lambda r: (bool(first_statement(best.post, r.passage)), bool(r.spans)))
    wanted = first_statement(best.post, passage.passage) or passage.spans
    target = [slot for slot, at in enumerate(passage.spans, 1) if at in wanted]
    question = quoted_error(thread) or thread.plain_title
    return Example(thread, question, [reading for reading in readings if reading.passages], passage, target)


def nearest(threads: Sequence[Thread], count: int) -> list[list[int]]:
    """For each thread, the others with the most similar titles."""
    titles = TfidfVectorizer(analyzer=terms, dtype=np.float32).fit_transform([t.plain_title for t in threads])
    count, result = min(count, len(threads) - 1), []
    for start in range(0, len(threads), 1000):
        similarity = (titles[start : start + 1000] @ titles.T).toarray()
        for row, scores in enumerate(similarity, start):
            scores[row] = -1
            top = np.argpartition(-scores, count)[:count]
            result.append(top[np.argsort(-scores[top])].tolist())
    return result


def clusters(threads: Sequence[Thread], size: int) -> list[list[int]]:
    """The places of similar threads, in disjoint groups: one pass then encodes both answers and distractors."""
    neighbours, free, groups = nearest(threads, 60), set(range(len(threads))), []
    for index in random.sample(range(len(threads)), len(threads)):
        if index in free:
            members = [index, *(other for other in neighbours[index] if other in free)][:size]
            free -= set(members)
            groups.append(members)
    random.shuffle(groups)
    return groups


def similar_thread_triples(examples: Sequence[Example]) -> list[Triple]:
    """What a search gives: the thread among the four most similar ones."""
    return [
        Triple(example, [example.answers, *(examples[other].answers for other in others)])
        for example, others in zip(examples, nearest([e.thread for e in examples], 4), strict=True)
    ]


def link_graph_triples(examples: Sequence[Example]) -> list[Triple]:
    """The paper's triples: 2, 1, 1 and 1 answers from link distances 0, 1, 2 and beyond."""
    by_id = {example.thread.question_id: example for example in examples}
    edges: dict[int, dict[int, int]] = defaultdict(dict)
    for own, example in by_id.items():
        for weight, others in ((1, example.thread.linked), (0, example.thread.duplicate_of)):
            for other in others:
                edges[own][other] = edges[other][own] = min(weight, edges[own].get(other, 1))
    triples = []
    for own, example in by_id.items():
        distance, frontier = {own: 0}, [own]
        for node in frontier:
            for other, weight in edges[node].items():
                if distance[node] + weight < distance.get(other, 3):
                    distance[other] = distance[node] + weight
                    frontier.append(other)
        rings = [[by_id[n] for n, d in distance.items() if d == ring and n in by_id] for ring in (1, 2)]
        if rings[0]:
            picks = [example, *(random.choice(ring or examples) for ring in rings), random.choice(examples)]
            groups = [pick.answers[:count] for pick, count in zip(picks, _PARAGRAPHS_BY_DISTANCE, strict=True)]
            triples.append(Triple(example, groups))
    return triples


def read_examples(folder: Path, split: Split) -> tuple[list[Example], list[Example]]:
    """The rated threads, and the unrated ones that have three answers."""
    held_out = held_out_questions(folder)

    def examples(kind: Kind, answers: int) -> list[Example]:
        threads = (t for t in read_threads(folder, kind) if t.question_id not in held_out)
        wanted = (t for t in threads if split_of(t.question_id) == split and len(t.answers) >= answers)
        return [example for thread in wanted if (example := make_example(thread))]

    return examples("rated", 2), examples("unrated", 3)
