format: jb-book
root: index
parts:
  - caption: From models to data
    chapters:
      - file: chapters/six-questions
      - file: chapters/bernoulli
      - file: chapters/bigram
      - file: chapters/hmm
      - file: chapters/topics
      - file: chapters/sir
  - caption: The lab
    chapters:
      - file: labs/queue
      - file: labs/queue-solutions
  - caption: From data to models
    chapters:
      - file: chapters/dice
      - file: chapters/black-swan
      - file: chapters/inference
  - caption: Reference
    chapters:
      - file: chapters/glossary
      - file: chapters/numpy-and-r
      - file: chapters/api
      - file: chapters/running
      - file: chapters/teaching
      - file: chapters/sources
