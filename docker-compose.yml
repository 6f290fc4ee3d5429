# A MySQL for development:
#
#   docker compose up --wait
#   export SPAMSQL_URL=mysql://spamsql:spamsql@127.0.0.1:3306/spamsql
services:
  mysql:
    image: mysql:8.4
    # Where no name server answers, looking up the client would stall every connection.
    command: --skip-name-resolve
    environment:
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:-spamsql}
      MYSQL_DATABASE: spamsql
      MYSQL_USER: spamsql
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:-spamsql}
    ports:
      # Loopback only: the default passwords are public, and Docker goes around host firewalls.
      - 127.0.0.1:${MYSQL_PORT:-3306}:3306
    volumes:
      - data:/var/lib/mysql
    healthcheck:
      # Over TCP, as the image's set-up server answers on the socket before the accounts exist.
      test: [CMD-SHELL, 'MYSQL_PWD=$$MYSQL_PASSWORD mysql -h 127.0.0.1 -u spamsql -e "SELECT 1" spamsql']
      interval: 3s
      timeout: 5s
      retries: 5
      start_period: 2m

volumes:
  data:
