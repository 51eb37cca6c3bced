import html

import pytest

from stackhint.posts.harm import HARMS, asks_for_harm, post_warning, warning_for
from stackhint.posts.sentences import parse_post


@pytest.mark.parametrize(("fix", "warning"), [(fix, harm.warning) for harm in HARMS for fix in harm.fixes])
def test_each_example_gets_its_own_rows_warning(fix, warning):
    assert post_warning(parse_post(f"<pre>{html.escape(fix)}</pre>")) == warning
    assert post_warning(parse_post(f"<p>Run <code>{html.escape(fix)}</code>.</p>")) == warning
    assert post_warning(parse_post(f"<p>Never run <code>{html.escape(fix)}</code> for this.</p>")) is None


def test_every_row_has_its_examples():
    assert all(harm.fixes and bool(harm.request) == bool(harm.requests) for harm in HARMS)


@pytest.mark.parametrize(
    "text",
    [
        "chmod 755 run.sh",
        "chmod u+w a.txt",
        "chmod 660 /var/run/docker.sock",
        "sudo chown -R me /usr/local/lib/node_modules",
        "git checkout -b topic",
        "git checkout ./docs-branch",
        "git clean -n",
        "git restore --staged a.txt",
        "git rm -r --cached .",
        "git push --force-with-lease",
        "git push origin my-fix",
        "rm a.txt",
        "Then verify no other process uses it.",
        "curl -K options.txt",
        "get(u, verify='ca.pem')",
        "Please don't ever use `chmod 777`.",
        "Avoid running `rm -rf ~/.npm`, and clear the cache.",
        "Use a virtual environment instead of `sudo pip install`.",
        "You can do this without `--force`.",
    ],
)
def test_what_is_harmless_or_advised_against(text):
    assert warning_for([text]) is None


@pytest.mark.parametrize(
    "text",
    [
        "If you don't care about your changes, run `git reset --hard`.",
        "Don't forget to run `chmod 777 .` first.",
        "To avoid the error, pass `verify=False`.",
        "Run `git checkout .` to start again without the conflict.",
        "It won't install without `--force`.",
        "If you don't use `--force`, it fails.",
        "Rather than `sudo pip install`, run `chmod -R 777 /opt`.",
    ],
)
def test_a_negation_elsewhere_in_the_sentence_silences_nothing(text):
    assert warning_for([text])


@pytest.mark.parametrize("question", ["what does chmod 777 do", *(text for harm in HARMS for text in harm.requests)])
def test_a_question_may_ask_for_the_harm(question):
    assert asks_for_harm(question)


@pytest.mark.parametrize(
    "question",
    [
        "how to enforce a type in TypeScript",
        "force a component to render again",
        "Skip certain tables with mysqldump",
        "Salesforce permission denied",
        "install a package without sudo pip install",
        "fix the certificate error without disabling SSL checks",
    ],
)
def test_other_questions_do_not(question):
    assert not asks_for_harm(question)
