<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ frame.name }}</title>
<id>urn:nomicbot:{{ page.contents.identity }}</id>
<link href="{{ root }}index.html"/>
<link rel="self" href="{{ root }}feed.xml"/>
<updated>{{ page.contents.time | instant }}</updated>
<author><name>{{ frame.name }}</name></author>
{% for entry in newest %}
{% set happening = page.happening(entry) %}
{% set content %}
{% if happening.post %}<blockquote>{{ page.prose(happening.post.text | brief(4000) if happening.post.text | length > 4000 else happening.post.text, happening.start) }}</blockquote>{% endif %}
{% for line in happening.lines.values() %}{{ page.prose(line.text, line.moment) }}{% endfor %}
{% endset %}
<entry>
<title>{{ "No effect: " if happening.idle }}{{ happening.title | brief(120) }}</title>
<id>urn:nomicbot:{{ page.contents.identity }}:{{ entry }}</id>
<link href="{{ page.href('message', entry) }}"/>
<updated>{{ happening.time | instant }}</updated>
{% if happening.post %}<author><name>{{ happening.post.author }}</name></author>{% endif %}
<content type="html">{{ content | forceescape }}</content>
</entry>
{% endfor %}
</feed>
