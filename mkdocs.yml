site_name: terramystica
site_description: A fast, rules-exact Terra Mystica engine for bots and analysis

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

nav:
  - Overview: index.md
  - Guide:
      - first-steps.md
      - writing-a-bot.md
      - outside-bots.md
      - simulation.md
      - batch.md
      - compact.md
      - search.md
      - environments.md
      - records.md
      - analysis.md
      - hosting.md
      - viewing.md
      - web.md
      - embedding.md
  - Reference:
      - game.md
      - boards.md
      - rules.md
      - fan-factions.md
      - api.md
      - bots-strength.md
      - training.md
      - performance.md
      - platforms.md
      - upgrading.md
  - contributing.md
  - adding-a-faction.md

validation:
  omitted_files: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_signature_annotations: true
            show_source: false
