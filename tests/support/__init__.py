"""What the tests share: servers, scratch data and raw access to SQL."""
