name: It repeats on request
url: index.html
steps:
  - say: Order two ferns
    into: Message
  - reply: two ferns
  - say: Say that again
  - reply: [two ferns, confirm]
    writes: false
