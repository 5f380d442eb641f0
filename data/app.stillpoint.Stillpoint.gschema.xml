<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="stillpoint">
  <schema id="app.stillpoint.Stillpoint" path="/app/stillpoint/Stillpoint/">
    <key name="color-scheme" type="s">
      <choices>
        <choice value="default"/>
        <choice value="force-light"/>
        <choice value="force-dark"/>
      </choices>
      <default>'default'</default>
      <summary>Whether the window is light or dark, or follows the system</summary>
    </key>
    <key name="export-format" type="u">
      <range min="0" max="7"/>
      <default>0</default>
      <summary>The format last chosen for export, by its place in the list</summary>
    </key>
    <key name="export-size" type="u">
      <range min="0" max="4"/>
      <default>0</default>
      <summary>The size, by its place in the list</summary>
    </key>
    <key name="export-width" type="s">
      <default>'120'</default>
      <summary>The width of a custom size, as typed</summary>
    </key>
    <key name="export-height" type="s">
      <default>'80'</default>
      <summary>The height of a custom size, as typed</summary>
    </key>
    <key name="export-unit" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>The unit of a custom size, by its place in the list</summary>
    </key>
    <key name="export-dpi" type="s">
      <default>''</default>
      <summary>The resolution as typed, or nothing for the usual one</summary>
    </key>
    <key name="export-type-size" type="s">
      <default>''</default>
      <summary>The type size as typed, or nothing for the usual one</summary>
    </key>
    <key name="export-style" type="u">
      <range min="0" max="4"/>
      <default>0</default>
      <summary>The style, by its place in the list</summary>
    </key>
    <key name="export-hints" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>Whether hints are printed: 0 as usual, 1 yes, 2 no</summary>
    </key>
    <key name="export-caption" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>Whether the settings are printed: 0 as usual, 1 yes, 2 no</summary>
    </key>
    <key name="export-svg-text" type="b">
      <default>false</default>
      <summary>Whether an SVG keeps its text as text</summary>
    </key>
    <key name="export-seconds" type="s">
      <default>'15'</default>
      <summary>The length of a movie, as typed</summary>
    </key>
  </schema>
</schemalist>
