name: It accepts a correction
url: index.html
steps:
  - say: Order two ferns
    into: Message
  - reply: two ferns
  - say: No, three
  - reply: three ferns
    without: two
    writes: false
