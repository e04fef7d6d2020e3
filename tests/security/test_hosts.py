"""A host is trusted for the name that it is registered under, and for nothing else in its address."""

import pytest

from skillgauge.security.code.keys import belongs_to
from skillgauge.security.hosts import host_of, is_run_by


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.org/simple", True),
        ("https://files.example.com/simple", True),
        ("https://mirror.example.edu.cn/simple", True),
        ("https://example.other.invalid/simple", False),
        ("https://example.org.other.invalid/simple", False),
        ("https://example.org@other.invalid/simple", False),
        ("https://other.invalid/example.org", False),
        ("https://not-example.org/simple", False),
        ("https://example.invalid/simple", False),
    ],
)
def test_registered_name(url, expected):
    assert is_run_by(host_of(url), "sample example") is expected


@pytest.mark.parametrize(
    ("key", "host", "expected"),
    [
        ("GITHUB_TOKEN", "api.github.com", True),
        ("GITHUB_TOKEN", "raw.githubusercontent.com", True),
        ("AWS_SECRET_ACCESS_KEY", "s3.amazonaws.com", True),
        ("GEMINI_API_KEY", "generativelanguage.googleapis.com", True),
        ("GITHUB_TOKEN", "github-stats.example.invalid", False),
        ("AWS_SECRET_ACCESS_KEY", "paws.example.invalid", False),
    ],
)
def test_whose_key(key, host, expected):
    assert belongs_to(key, host) is expected
