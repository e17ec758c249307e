name: It keeps its choices consistent
url: index.html
steps:
  - say: Which plants are there?
    into: Message
  - reply: ferns, ivies and palms
  - say: Order two plants
  - reply: ferns, ivies and palms
