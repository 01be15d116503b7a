"""A component in a stand-alone program. A module may have:

- `KNOWN` and `NOT_YET`, as in `words`: without `KNOWN` the component is refused;
- `IMPORTS`, by SDK and module;
- `define(setup, actor, settings)`, which adds to `setup.shared`, `setup.definitions`, `actor.options`,
  `actor.session`, `setup.after_step`, `setup.after_checks` and `setup.closing`. For a channel, it names a list in
  `actor.variables[channel]` and `setup.per_step`.
"""
