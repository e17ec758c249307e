# yaml-language-server: $schema=../../schemas/journey.schema.json
name: Check out
url: repaired/index.html
keyBudget: 10
steps:
  - activate: button "Basket"
  - activate: link "Go to checkout"
  - type: Jo Bloggs
    into: Full name
  - type: jo@example.com
    into: Email
  - type: 1 Fern Lane
    into: Address
  - activate: checkbox "I accept the terms of sale"
  - activate: button "Continue"
  - hear: Check your order
  - readTogether: [Your order, Total]
  - activate: button "Place order"
  - finish: Thank you
