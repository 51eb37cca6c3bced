"""Parses each answer once, however many steps of one report read it."""

from dataclasses import dataclass, field

from stackhint.core.limits import InputError
from stackhint.core.threads import Answer
from stackhint.posts.sentences import Post, parse_post


@dataclass(slots=True)
class PostReader:
    strict: bool = False  # a caller's own post that is past a limit is refused; a source's is only passed over
    _posts: dict[str, Post] = field(default_factory=dict)

    def __call__(self, answer: Answer) -> Post:
        if answer.body not in self._posts:
            try:
                self._posts[answer.body] = parse_post(answer.body)
            except InputError:
                if self.strict:
                    raise
                self._posts[answer.body] = Post([], [])
        return self._posts[answer.body]
