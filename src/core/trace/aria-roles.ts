// `npm run docs` writes this file from aria-query.
// biome-ignore format: generated
export const ARIA_ROLES = {
  all: "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell group heading img insertion link list listbox listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem",
  namedByContent: "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem",
  childrenPresentational: "button checkbox img menuitemcheckbox menuitemradio meter option progressbar radio scrollbar separator slider switch tab",
  checkable: "checkbox menuitemcheckbox menuitemradio radio switch",
  command: "button link menuitem menuitemcheckbox menuitemradio",
  input: "checkbox combobox menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch textbox treeitem",
  menuitem: "menuitem menuitemcheckbox menuitemradio",
  cell: "cell columnheader gridcell rowheader",
  landmark: "banner complementary contentinfo form main navigation region search",
  window: "alertdialog dialog",
};
