/* The serial port, USART2. */
#include "board/board.h"
#include "board/registers.h"

enum {
    BAUD = 115200,
    OUTPUT_PIN = 2,
    INPUT_PIN = 3
};

static void connect(unsigned pin)
{
    GPIOA_AFRL = (GPIOA_AFRL & ~(15U << 4 * pin)) | GPIO_AF_USART2 << 4 * pin;
    GPIOA_MODER = (GPIOA_MODER & ~(3U << 2 * pin)) | GPIO_MODE_ALTERNATE << 2 * pin;
}

void console_start(void)
{
    clock_enable(&RCC_AHB1ENR, RCC_AHB1ENR_GPIOAEN);
    clock_enable(&RCC_APB1ENR, RCC_APB1ENR_USART2EN);
    connect(OUTPUT_PIN);
    USART2_BRR = (clock_apb1_hz() + BAUD / 2) / BAUD;
    USART2_CR1 = USART_CR1_UE | USART_CR1_TE;
}

void console_listen(void)
{
    GPIOA_PUPDR |= GPIO_PULL_UP << 2 * INPUT_PIN; /* so that a loose wire reads as silence */
    connect(INPUT_PIN);
    USART2_CR1 |= USART_CR1_RE;
}

void console_stop(void)
{
    console_flush();
    peripheral_stop(&RCC_AHB1RSTR, &RCC_AHB1ENR, RCC_AHB1ENR_GPIOAEN);
    peripheral_stop(&RCC_APB1RSTR, &RCC_APB1ENR, RCC_APB1ENR_USART2EN);
}

void console_put(char character)
{
    if (register_reaches(&USART2_SR, USART_SR_TXE, USART_SR_TXE)) {
        USART2_DR = (uint8_t)character;
    }
}

/* Reading the status and then the data also clears an overrun. */
uint8_t console_get(void)
{
    while ((USART2_SR & USART_SR_RXNE) == 0) {
    }
    return (uint8_t)USART2_DR;
}

void console_flush(void)
{
    register_reaches(&USART2_SR, USART_SR_TC, USART_SR_TC);
}
