<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flam3">
    <comment>Fractal flame</comment>
    <sub-class-of type="application/xml"/>
    <icon name="flamewright"/>
    <glob pattern="*.flame"/>
    <glob pattern="*.flam3"/>
  </mime-type>
</mime-info>
