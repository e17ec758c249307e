import browser from "webextension-polyfill";

void browser.devtools.panels.create("Tabwitness", "/icon/32.png", "/panel.html");
