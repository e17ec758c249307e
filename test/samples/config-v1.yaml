urls: [http://localhost:3000/]
sitemap: sitemap.xml
crawl: 3
budget: 1m
maxSteps: 500
requireComplete: true
strategy: random
seed: 7
viewport: [1280x800, 375x667]
colorScheme: dark
workers: 2
ready: main
include: main
exclude: ["#chat"]
redact: .balance
screenshots: false
storageState: login.json
allowRequests: POST /api/search
axe: true
gate: ratchet
properties:
  has-name: enforce
  axe/*: report
bases: [wcag, aria]
baseline: baseline.json
history: history.json
