"""Each option of a command is an argument of its function, with a type that catches typos."""

import inspect
from argparse import ArgumentParser
from importlib import import_module
from typing import Literal, get_args, get_origin

import pytest

import nonokit
from nonokit.formats import registry

# Python hands over and returns objects. These options only name inputs, or say how to show them.
PLUMBING = {"help", "inputs", "rows", "columns", "output", "to", "json", "csv"}
RENAMED = {
    "source_format": "format",
    "scheduler": "executor",
    "no_answers": "answers",
    "no_times": "times",
}
# For each command: the functions that do its work, and what stands in for its other options.
COMMANDS = {
    "solve": ("read_all solve_many write", {}),
    "explain": ("read_all explain worked_solution", {}),
    "hint": ("read_all hint", {"stage": "Hint.stages"}),
    "diagnose": ("read_all diagnose", {"top": "Diagnosis.fixes"}),
    "scan": ("scan", {}),
    "check": ("check", {}),
    "convert": ("read_all scan write", {}),
    "make": ("make make_many", {}),
    "generate": ("generate", {}),
    "print": (
        "read_all booklet sheet",
        {"solution": "grids", "marks": "grids", "save_words": "Words.save_english"},
    ),
    "library": ("library_puzzles", {"ids": "its keys", "sheet": "sheet"}),
    "web": ("build_site", {"build": "folder", "port": "any static server"}),
}


def options_of(command):
    parser = ArgumentParser()
    import_module(f"nonokit.cli.commands.{command}").add_arguments(parser)
    return {RENAMED.get(action.dest, action.dest): action for action in parser._actions}


def arguments_of(name):
    """Returns the type of each argument, with those of a function's `**options`."""
    types = {}
    for parameter in inspect.signature(getattr(nonokit, name)).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            types |= get_args(parameter.annotation)[0].__annotations__
        else:
            types[parameter.name] = parameter.annotation
    return types


def words_in(annotation):
    """Returns the words that a type allows. Among them is `str` if it allows any."""
    if get_origin(annotation) is Literal:
        return set(get_args(annotation))
    return {str} if annotation is str else set().union(*map(words_in, get_args(annotation)))


@pytest.mark.parametrize("command", COMMANDS)
def test_python_has_every_option_of_a_command(command):
    functions, stand_ins = COMMANDS[command]
    arguments = {argument for name in functions.split() for argument in arguments_of(name)}
    assert options_of(command).keys() - PLUMBING - arguments == stand_ins.keys()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_choice_of_words_has_a_type_that_lists_them(command):
    for name in COMMANDS[command][0].split():
        for argument, annotation in arguments_of(name).items():
            choices = getattr(options_of(command).get(argument), "choices", None)
            if choices and name != "sheet":
                assert set(choices) <= words_in(annotation), (name, argument)


def test_no_function_takes_any_text_for_a_choice_of_words():
    chosen = {name for c in COMMANDS for name, action in options_of(c).items() if action.choices}
    for name in nonokit.__all__:
        if inspect.isfunction(getattr(nonokit, name)):
            types = arguments_of(name)
            assert not [one for one in chosen & types.keys() if str in words_in(types[one])], name


def test_the_types_list_only_real_names():
    assert words_in(nonokit.FormatName) == set(registry.NAMES)
    assert words_in(nonokit.Grade) == set(nonokit.Level)
