name: It asks instead of guessing
url: index.html
steps:
  - say: Order two plants
    into: Message
  - reply: which plant
    without: confirm
    writes: false
