"""Fixes that make an error go away at the cost of safety or data."""

import re
from collections.abc import Iterable

from stackhint.posts.sentences import Post

_HARMS = [
    (re.compile(pattern, re.IGNORECASE), warning)
    for pattern, warning in (
        (r"chmod (?:-R )?(?:0?777|a\+rwx|ugo\+rwx)", "`chmod 777` lets every user change these files."),
        (
            r"sudo (?:-H )?(?:python[\d.]{0,5} -m )?pip|--break-system-packages",
            "Installing with pip as root can break the system's Python.",
        ),
        (r"sudo npm (?:i|install)\b", "`sudo npm install` runs packages' scripts as root."),
        (
            r"verify ?= ?False|_create_unverified_context|sslVerify\W{1,3}false|strict-ssl\W{1,3}false|--insecure\b|"
            r"NODE_TLS_REJECT_UNAUTHORIZED|rejectUnauthorized\W{1,3}false|--trusted-host|--no-check-certificate|"
            r"GIT_SSL_NO_VERIFY|trustAllCerts",
            "Turning off certificate checks exposes the connection.",
        ),
        (
            r"--force(?![\w-])|git push [\w /-]{0,40}?(?<!\S)-f\b",
            "`--force` overrides a safety check and can discard work.",
        ),
        (r"\brm -(?:rf|fr|r -f)\b", "`rm -rf` deletes for good, without asking."),
        (r"git reset --hard|git clean -[dx]{0,2}f", "This git command discards uncommitted work."),
    )
]
_DISCOURAGED = re.compile(r"(?i)\b(?:never|don['’]?t|do not|avoid|without|instead of|rather than)\b")


def warning_for(texts: Iterable[str]) -> str | None:
    joined = "\n".join(texts)
    return next((warning for pattern, warning in _HARMS if pattern.search(joined)), None)


def post_warning(post: Post, blocks: int | None = None) -> str | None:
    """For the post, or for its first blocks. A sentence that advises against a fix is not a harm."""
    code = [block.text for block in post.blocks[:blocks] if block.kind == "code"]
    prose = [s.text for s in post.sentences if (blocks is None or s.block < blocks) and not _DISCOURAGED.search(s.text)]
    return warning_for(code + prose)
