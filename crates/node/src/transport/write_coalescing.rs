//! A socket that sends many answers with one system call.
//!
//! The HTTP/2 library flushes after every frame of more than 256 bytes, so each answer would cost one write, and a
//! lone answer two. Here a flush does nothing: a write asks for the connection's task to run again, and the bytes leave
//! when it next reads. An HTTP/2 connection reads whenever it runs; a protocol that does not must not use this.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};
use tonic::transport::server::{Connected, TcpConnectInfo};

/// The most that is held back, and so the most that a peer which stops reading costs here.
const MOST_HELD: usize = 32 << 10;

pub(super) struct Coalescing {
    socket: TcpStream,
    held: Vec<u8>,
}

impl Coalescing {
    pub(super) fn new(socket: TcpStream) -> Self {
        Self { socket, held: Vec::new() }
    }

    fn poll_send(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        while !self.held.is_empty() {
            match ready!(Pin::new(&mut self.socket).poll_write(context, &self.held))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                sent => self.held.drain(..sent),
            };
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncRead for Coalescing {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        // A full socket wakes the task when it has room, and holds up no reading meanwhile.
        let _ = self.poll_send(context)?;
        Pin::new(&mut self.socket).poll_read(context, buffer)
    }
}

impl AsyncWrite for Coalescing {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        if self.held.len() == MOST_HELD {
            ready!(self.poll_send(context))?;
        }
        let taken = bytes.len().min(MOST_HELD - self.held.len());
        if self.held.is_empty() {
            context.waker().wake_by_ref();
        }
        self.held.extend_from_slice(&bytes[..taken]);
        Poll::Ready(Ok(taken))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_send(context))?;
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

impl Drop for Coalescing {
    /// A failed TLS handshake says why and hangs up, without shutting down.
    fn drop(&mut self) {
        if !self.held.is_empty() {
            self.socket.try_write(&self.held).ok();
        }
    }
}

impl Connected for Coalescing {
    type ConnectInfo = TcpConnectInfo;

    fn connect_info(&self) -> TcpConnectInfo {
        self.socket.connect_info()
    }
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::TcpListener,
    };

    use super::*;

    async fn pair() -> (Coalescing, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let peer = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        (Coalescing::new(listener.accept().await.unwrap().0), peer)
    }

    #[tokio::test]
    async fn every_byte_arrives_in_order_whether_a_read_a_shutdown_or_a_drop_follows() {
        // More than the sockets can hold, so that the writer has to wait.
        let long: Vec<u8> = (0..16_000_003_u32).map(|at| (at % 251) as u8).collect();
        let (mut ours, mut peer) = pair().await;
        let send = async {
            ours.write_all(&long).await.unwrap();
            assert_eq!(ours.read_u8().await.unwrap(), 7);
            ours.write_all(b"end").await.unwrap();
            ours.shutdown().await.unwrap();
        };
        let receive = async {
            let (mut first, mut rest) = (vec![0; long.len()], String::new());
            peer.read_exact(&mut first).await.unwrap();
            peer.write_u8(7).await.unwrap();
            peer.read_to_string(&mut rest).await.unwrap();
            assert!(first == long && rest == "end");
        };
        tokio::join!(send, receive);

        let ((mut ours, mut peer), mut said) = (pair().await, String::new());
        ours.socket.writable().await.unwrap();
        ours.write_all(b"alert").await.unwrap();
        drop(ours);
        peer.read_to_string(&mut said).await.unwrap();
        assert_eq!(said, "alert");
    }
}
