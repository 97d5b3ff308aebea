<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for pool in pools %}
<question type="category"><category><text>$course$/top/{{ category_name(title ~ " (" ~ code ~ ")") }}/{{ category_name(pool.name) }}</text></category></question>
{% for item in pool.items %}
{{ item.text -}}
{% endfor %}
{% endfor %}
</quiz>
