site_name: pyhearts
site_description: The card game Hearts as a Python library.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: red
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: red
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

extra_css: [manual.css]

hooks: [docs/hooks.py]

nav:
  - Start: index.md
  - play-now.md
  - The game:
      - rules.md
      - cards.md
      - terminal.md
  - In your program:
      - embedding.md
      - pictures.md
      - web-table.md
      - formats.md
      - testing.md
  - Bots and analysis:
      - bots.md
      - arena.md
      - analysis.md
      - compiled-engine.md
      - learning.md
  - performance.md
  - contributing.md
  - Reference:
      - reference/pyhearts.md
      - reference/render.md
      - reference/records.md
      - reference/testing.md
      - reference/encoding.md
      - reference/fast.md
      - reference/bots.md
      - reference/analysis.md
      - reference/arena.md
      - reference/envs.md

exclude_docs: |
  __pycache__/
  examples/web_table/
  hooks.py

validation:
  anchors: warn
  omitted_files: warn

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
  - toc:
      permalink: true

plugins:
  - search:
      # Brackets and stops part words too, so that "play_card()" and "ph.view" are found.
      separator: '[\s\-,:!?=\[\]()"`/]+|\.(?!\d)'
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_"]
            members_order: source
            inherited_members:
              [choose_pass, choose_card, choose_moon, stand_in, plays, voids, winning_card, kitty_taker]
            separate_signature: true
            show_signature_annotations: true
            show_source: false
            show_bases: false
