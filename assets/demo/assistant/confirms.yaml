name: It confirms before it acts
url: index.html
steps:
  - say: Order two ferns
    into: Message
  - reply: [two ferns, confirm]
    writes: false
  - say: "yes"
  - reply: ordered two ferns
    writes: true
