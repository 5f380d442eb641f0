<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/stillpoint/Stillpoint">
    <file>style.css</file>
    <file>high-contrast.css</file>
    <file alias="icons/scalable/apps/app.stillpoint.Stillpoint.svg">../data/icons/app.stillpoint.Stillpoint.svg</file>
    <file preprocess="xml-stripblanks">sp-assumption-row.ui</file>
    <file preprocess="xml-stripblanks">sp-change-row.ui</file>
    <file preprocess="xml-stripblanks">sp-dashboard.ui</file>
    <file preprocess="xml-stripblanks">sp-descent-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-example-card.ui</file>
    <file preprocess="xml-stripblanks">sp-export-dialog.ui</file>
    <file preprocess="xml-stripblanks">sp-formula-entry.ui</file>
    <file preprocess="xml-stripblanks">sp-gallery.ui</file>
    <file preprocess="xml-stripblanks">sp-graph-canvas.ui</file>
    <file preprocess="xml-stripblanks">sp-graph-editor.ui</file>
    <file preprocess="xml-stripblanks">sp-graph-entries.ui</file>
    <file preprocess="xml-stripblanks">sp-look-form.ui</file>
    <file preprocess="xml-stripblanks">sp-model-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-model-summary.ui</file>
    <file preprocess="xml-stripblanks">sp-operator-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-paper-window.ui</file>
    <file preprocess="xml-stripblanks">sp-parameter-grid.ui</file>
    <file preprocess="xml-stripblanks">sp-pin-list.ui</file>
    <file preprocess="xml-stripblanks">sp-pin-row.ui</file>
    <file preprocess="xml-stripblanks">sp-plot-view.ui</file>
    <file preprocess="xml-stripblanks">sp-problem-bar.ui</file>
    <file preprocess="xml-stripblanks">sp-range-row.ui</file>
    <file preprocess="xml-stripblanks">sp-setting-row.ui</file>
    <file preprocess="xml-stripblanks">sp-slider.ui</file>
    <file preprocess="xml-stripblanks">sp-stage.ui</file>
    <file preprocess="xml-stripblanks">sp-sweep-form.ui</file>
    <file preprocess="xml-stripblanks">sp-table-view.ui</file>
    <file preprocess="xml-stripblanks">sp-talk-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-theory-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-tile.ui</file>
    <file preprocess="xml-stripblanks">sp-transport.ui</file>
    <file preprocess="xml-stripblanks">sp-tune-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-window.ui</file>
  </gresource>
</gresources>
