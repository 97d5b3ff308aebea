<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="man00001" xmlns:bb="http://www.blackboard.com/content-packaging/">
  <organizations/>
  <resources>
{% for pool in pools %}
{% set name = "res%05d" | format(pool.number) %}
    <resource identifier="{{ name }}" type="assessment/x-bb-qti-pool" xml:base="{{ name }}" bb:file="{{ name }}.dat" bb:title="{{ title }}, {{ pool.name }}"/>
{% endfor %}
  </resources>
</manifest>
