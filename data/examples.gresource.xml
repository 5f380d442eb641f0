<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/stillpoint/Stillpoint">
    <file>examples/access-control.stillpoint</file>
    <file>examples/forest.stillpoint</file>
    <file>examples/gamble-ball.stillpoint</file>
    <file>examples/gamble-differential.stillpoint</file>
    <file>examples/gamble-discounted.stillpoint</file>
    <file>examples/gamble.stillpoint</file>
    <file>examples/garnet.stillpoint</file>
    <file>examples/grid.stillpoint</file>
    <file>examples/quadratic-ball.stillpoint</file>
    <file>examples/quadratic-ten.stillpoint</file>
    <file>examples/quadratic.stillpoint</file>
    <file>examples/ring.stillpoint</file>
    <file>examples/riverswim.stillpoint</file>
    <file>examples/two-loop.stillpoint</file>
  </gresource>
</gresources>
