# Binder's own images stop at Python 3.14. It passes the user's name and number, and needs `notebook`.
FROM python:3.15-slim
ARG NB_USER=learner
ARG NB_UID=1000
RUN useradd --create-home --uid "$NB_UID" "$NB_USER"
WORKDIR /home/$NB_USER
COPY --chown=$NB_UID . .
RUN pip install --no-cache-dir . notebook
USER $NB_USER
