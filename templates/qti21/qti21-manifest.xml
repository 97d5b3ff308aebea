<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ id }}_manifest">
  <metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ id }}" type="imsqti_test_xmlv2p1" href="test.xml">
      <file href="test.xml"/>
{% for item in items %}
      <dependency identifierref="{{ item.id }}"/>
{% endfor %}
    </resource>
{% for item in items %}
    <resource identifier="{{ item.id }}" type="imsqti_item_xmlv2p1" href="{{ item.id }}.xml"><file href="{{ item.id }}.xml"/>{% for name in item.images %}<file href="{{ name }}"/>{% endfor %}</resource>
{% endfor %}
  </resources>
</manifest>
