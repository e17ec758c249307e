name: It offers a person
url: index.html
steps:
  - say: My cat has eaten the leaves
    into: Message
  - reply: person
  - say: A person, please
  - reply: by phone
