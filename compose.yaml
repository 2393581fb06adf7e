# Frayed behind Caddy, which gets its HTTPS certificate. See docs/hosting-on-a-server.md.
name: frayed

services:
  frayed:
    build: .
    init: true
    restart: unless-stopped
    environment:
      FRAYED_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=frayed.example.org in a file named .env}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to frayed:8000
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

volumes:
  data:
  certificates:
