"""Reading an address connects to nothing."""

import logging

import pytest

from boxcars.privacy import TokenlessFormatter
from encounters._discord.webhook import read_address
from tests.discord import ADDRESS, TOKEN

WEBHOOK = f"100000000000000001/{TOKEN}"


@pytest.mark.parametrize("start", ["discord.com/api", "discordapp.com/api", "canary.discord.com/api/v10"])
def test_only_the_webhook_is_kept_of_any_of_discords_addresses(start):
    assert read_address(f"https://{start}/webhooks/{WEBHOOK}") == WEBHOOK


def test_a_thread_is_kept():
    assert read_address(f"{ADDRESS}?thread_id={'3' * 18}") == f"{WEBHOOK}?thread_id={'3' * 18}"


def test_nothing_else_is_an_address():
    hosts = ["discord.com.example.test", "discord.com@example.test", "example.test/discord.com", "discord.com:8443"]
    hosts += ["notdiscord.com", "example.test#@discord.com", "example.test\\@discord.com", "discordXcom"]
    wrong = [ADDRESS.replace("discord.com", host) for host in hosts]
    wrong += [ADDRESS + end for end in ("/../../users", "/slack", "?wait=false", "#x", "\n", "%2F..")]
    wrong += [ADDRESS.replace("https", "http"), ADDRESS.replace("1", "\u0661"), ADDRESS.removesuffix(TOKEN), ""]
    assert [text for text in wrong if read_address(text)] == []


def test_the_console_never_shows_one():
    record = logging.makeLogRecord({"msg": f"POST {ADDRESS} failed"})
    assert TOKEN not in TokenlessFormatter().format(record)
