<?xml version="1.0" encoding="UTF-8"?>
<lom><relation><resource><identifier>{{ xid }}_1#/courses/{{ id }}/{{ name }}</identifier></resource></relation></lom>
