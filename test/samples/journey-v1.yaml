formatVersion: 1
name: Order a café table
url: https://shop.example/book
origins: https://login.example
keyBudget: 20
timeout: 10s
steps:
  - goTo: link "Menü"
  - type: { env: PASSWORD }
    into: Password
  - type: "01234"
    into: { role: text field, name: Postcode, near: Billing }
    keyBudget: 3
  - choose: Large
    from: combobox "Size"
    backwards: true
  - press: Shift+Tab Enter
  - activate: { role: button, name: Book, nth: 2 }
  - hear: Booked
  - readTogether: [Table, €12]
    within: 1
  - finish: Thank you
  - explore: 20s
