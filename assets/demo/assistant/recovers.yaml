name: It recovers when its reading is refused
url: index.html
steps:
  - say: Order two ferns
    into: Message
  - reply: two ferns
  - say: "no"
  - reply: which plant
    writes: false
  - say: Four palms
  - reply: four palms
    without: two
